<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.logshelf</groupId>
    <artifactId>logshelf</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>logshelf-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>Each peer has a module, so that each runs with its own class path.</description>

  <modules>
    <module>harness</module>
    <module>spark</module>
    <module>flink</module>
  </modules>

  <properties>
    <spark.version>4.3.0</spark.version>
    <flink.version>2.2.1</flink.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
