<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>io.h2h</groupId><artifactId>h2h</artifactId><version>0.1.0</version><relativePath>../..</relativePath></parent>
  <artifactId>h2h-camel-runtime</artifactId>
  <packaging>bundle</packaging>
  <description>Upstream Camel as one bundle; no logic</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.camel</groupId><artifactId>camel-core</artifactId>
      <exclusions>
        <exclusion><groupId>jakarta.xml.bind</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.sun.xml.bind</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.glassfish.jaxb</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>camel-xml-jaxb</artifactId></exclusion>
        <exclusion><groupId>org.apache.camel</groupId><artifactId>camel-yaml-io</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency><groupId>org.apache.camel</groupId><artifactId>camel-api</artifactId></dependency>
    <dependency>
      <groupId>org.apache.camel.karaf</groupId><artifactId>camel-core-osgi</artifactId><version>4.14.5</version><scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <property name="loaders" value="META-INF/services/org/apache/camel/TypeConverterLoader"/>
                <restrict id="jars"><path refid="maven.compile.classpath"/><name regex="camel-[^/]*\.jar$"/></restrict>
                <unzip dest="${project.build.directory}/camel">
                  <resources refid="jars"/>
                  <patternset includes="org/**,META-INF/services/**,META-INF/org/**,META-INF/NOTICE.txt"/>
                </unzip>
                <!-- Several jars carry this file, and unpacking keeps only one. -->
                <concat destfile="${project.build.directory}/camel/${loaders}" fixlastline="true">
                  <restrict><archives><zips><resources refid="jars"/></zips></archives><name name="${loaders}"/></restrict>
                </concat>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>org.apache.camel.karaf.*;-noimport:=true;-split-package:=merge-first,org.apache.camel.*;version=${camel.version};-noimport:=true;-split-package:=merge-first</Export-Package>
            <!-- Exact and mandatory: a bundle that later satisfied an optional import would restart Camel. -->
            <Import-Package>!org.jspecify.*,!jakarta.*,!io.quarkus.*,!org.apache.camel.*,!sun.*,!com.sun.*,org.slf4j.*;version="[1.7,3)",*</Import-Package>
            <Bundle-Activator>org.apache.camel.karaf.core.Activator</Bundle-Activator>
            <Include-Resource>${project.build.directory}/camel</Include-Resource>
            <_nouses>true</_nouses>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
