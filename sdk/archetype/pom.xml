<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-plugin-archetype</artifactId>
  <packaging>jar</packaging>
  <description>Generates a plugin: a step for one partner, its test, a feature and a KAR</description>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory><filtering>true</filtering></resource>
    </resources>
    <plugins>
      <plugin>
        <!-- This build fills in @name@, and leaves the dollar signs to the archetype. -->
        <artifactId>maven-resources-plugin</artifactId>
        <configuration>
          <useDefaultDelimiters>false</useDefaultDelimiters>
          <delimiters><delimiter>@</delimiter></delimiters>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
