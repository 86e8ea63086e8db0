<?xml version="1.0" encoding="UTF-8"?>
<!-- The SDK's thirty jars as one: every command opens each jar on the class path as it starts. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>aws-sdk</id>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>software.amazon.awssdk:*</include>
      </includes>
      <excludes>
        <!-- It has notices and a manifest of its own. -->
        <exclude>software.amazon.awssdk:third-party-jackson-core</exclude>
      </excludes>
      <unpack>true</unpack>
    </dependencySet>
  </dependencySets>
</assembly>
