<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.logshelf</groupId>
    <artifactId>logshelf</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>logshelf-deploy</artifactId>
  <description>Assembles the package.</description>

  <dependencies>
    <dependency>
      <groupId>io.logshelf</groupId>
      <artifactId>logshelf-query-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
