<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.logshelf</groupId>
    <artifactId>logshelf-benchmarks</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>logshelf-benchmarks-harness</artifactId>
  <description>Makes the workloads, times logshelf and its peers, and checks their answers.</description>

  <dependencies>
    <dependency>
      <groupId>io.logshelf</groupId>
      <artifactId>logshelf-stream-writer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
    </dependency>
  </dependencies>
</project>
