<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rubus</groupId>
    <artifactId>rubus-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rubus-catalog</artifactId>
  <description>Types, functions, settings and the system catalogs</description>

  <dependencies>
    <dependency>
      <groupId>rubus</groupId>
      <artifactId>rubus-storage</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.23.0</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>3.3.1</version>
    </dependency>
  </dependencies>
</project>
