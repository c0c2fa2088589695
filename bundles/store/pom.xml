<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-store</artifactId>
  <packaging>bundle</packaging>
  <description>PostgreSQL schema, claims and the payment state machine</description>

  <properties>
    <bundle.exports>io.h2h.store.*;-noimport:=true</bundle.exports>
    <bundle.imports>!com.fasterxml.*,!tools.jackson.*,!org.apache.commons.*,!org.apache.logging.*,!org.jboss.*,*</bundle.imports>
  </properties>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-api</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-host-api</artifactId></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId></dependency>
    <dependency><groupId>commons-codec</groupId><artifactId>commons-codec</artifactId><version>1.22.1</version></dependency>
    <dependency><groupId>org.flywaydb</groupId><artifactId>flyway-database-postgresql</artifactId><version>13.13.0</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Lends the test database to the host's tests. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>test-jar</goal></goals>
            <configuration><includes><include>**/TestDatabase*</include></includes></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
