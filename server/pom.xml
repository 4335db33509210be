<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rubus</groupId>
    <artifactId>rubus-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>rubus-server</artifactId>
  <description>Wiring, the command line and the embedding API</description>

  <dependencies>
    <dependency>
      <groupId>rubus</groupId>
      <artifactId>rubus-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>rubus</groupId>
      <artifactId>rubus-executor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>rubus</groupId>
      <artifactId>rubus-extensions-inspect</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.6.8</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- bin/rubus runs target/rubus-server.jar with the jars in target/lib. -->
  <build>
    <finalName>rubus-server</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
