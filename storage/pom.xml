<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>rubus</groupId>
    <artifactId>rubus-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rubus-storage</artifactId>
  <description>Pages, the log, transactions, the table interface, heap and B-tree</description>

  <dependencies>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.14.1</version>
    </dependency>
    <!-- A zstd-jni version begins with that of the libzstd inside, on which the sizes of compressed blocks depend. -->
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.5.7-9</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Plug-ins extend the table contract test. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
