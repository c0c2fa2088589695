<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-api</artifactId>
  <packaging>bundle</packaging>
  <description>The model and extension points that a plugin compiles against</description>

  <properties>
    <bundle.exports>io.h2h.api.*;-noimport:=true</bundle.exports>
  </properties>

  <dependencies>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
  </dependencies>

  <!-- The packages' versions are checked in sdk/api-baseline. -->
  <profiles>
    <profile>
      <id>checks</id>
      <activation><property><name>!quick</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <!-- A comment is written where it adds to the name, not on every member. -->
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <detectJavaApiLink>false</detectJavaApiLink>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution><goals><goal>jar</goal></goals></execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
