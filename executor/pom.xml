<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rubus</groupId>
    <artifactId>rubus-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rubus-executor</artifactId>
  <description>SQL in, batches out</description>

  <dependencies>
    <dependency>
      <groupId>rubus</groupId>
      <artifactId>rubus-catalog</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.jsqlparser</groupId>
      <artifactId>jsqlparser</artifactId>
      <version>5.4</version>
    </dependency>
  </dependencies>
</project>
