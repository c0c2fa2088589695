<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-host-api</artifactId>
  <packaging>bundle</packaging>
  <description>What only the gateway's own bundles share</description>

  <properties>
    <bundle.exports>io.h2h.host.*;-noimport:=true</bundle.exports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
    <dependency><groupId>de.siegmar</groupId><artifactId>fastcsv</artifactId><version>${fastcsv.version}</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Lends the stand-ins to other bundles' tests. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution><goals><goal>test-jar</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
