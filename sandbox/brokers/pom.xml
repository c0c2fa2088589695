<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-sandbox-brokers</artifactId>
  <packaging>jar</packaging>
  <description>Private Kafka and RabbitMQ brokers and a stand-in for Vault, for tests; not part of the distribution</description>

  <dependencies>
    <dependency><groupId>io.h2h</groupId><artifactId>h2h-sandbox-postgres</artifactId><scope>compile</scope></dependency>
    <!-- Optional: child JVMs load these from classpath.txt, so they stay off the class path of tests. -->
    <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>4.3.2</version><optional>true</optional></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><scope>compile</scope><optional>true</optional></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>${slf4j.version}</version><scope>runtime</scope><optional>true</optional></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><scope>compile</scope><optional>true</optional></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory><filtering>true</filtering><targetPath>io/h2h/sandbox/brokers</targetPath></resource>
      <resource><directory>src/main/resources</directory><filtering>true</filtering><targetPath>${project.build.directory}</targetPath></resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration><includeScope>runtime</includeScope><outputProperty>brokers.libraries</outputProperty></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
