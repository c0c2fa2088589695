<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-console-guard</artifactId>
  <packaging>bundle</packaging>
  <description>The confined console for SSH users who are not admins, and the LDAP realm</description>

  <dependencies>
    <dependency><groupId>org.apache.karaf.shell</groupId><artifactId>org.apache.karaf.shell.core</artifactId><version>${karaf.version}</version><scope>provided</scope></dependency>
    <dependency>
      <groupId>org.apache.karaf.jaas</groupId><artifactId>org.apache.karaf.jaas.config</artifactId><version>${karaf.version}</version><scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions><Bundle-Activator>io.h2h.guard.Guard</Bundle-Activator></instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
