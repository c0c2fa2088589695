<?xml version="1.0" encoding="UTF-8"?>
<features name="${project.artifactId}-${project.version}" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
  <feature name="${project.artifactId}" version="${project.version}">
    <!-- Above the host's level, so that a node stops the plugin before the host. -->
    <bundle start-level="86">mvn:${project.groupId}/${project.artifactId}/${project.version}</bundle>
  </feature>
</features>
