<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor name="h2h-plugin" xmlns="http://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0">
  <requiredProperties>
    <requiredProperty key="partner"/>
    <requiredProperty key="stepCode"/>
  </requiredProperties>
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8"><directory>src/main/java</directory><includes><include>**/*.java</include></includes></fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8"><directory>src/test/java</directory><includes><include>**/*.java</include></includes></fileSet>
    <fileSet encoding="UTF-8"><directory>src/main/feature</directory><includes><include>*.xml</include></includes></fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes><include>README.md</include></includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
