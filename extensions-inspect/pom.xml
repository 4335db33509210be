<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rubus</groupId>
    <artifactId>rubus-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rubus-extensions-inspect</artifactId>
  <description>pageinspect, pg_visibility and pg_freespacemap</description>

  <dependencies>
    <dependency>
      <groupId>rubus</groupId>
      <artifactId>rubus-catalog</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
