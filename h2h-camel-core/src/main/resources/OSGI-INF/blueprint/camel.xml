<?xml version="1.0" encoding="UTF-8"?>
<blueprint xmlns="http://www.osgi.org/xmlns/blueprint/v1.0.0">
  <bean id="host" class="io.h2h.core.camel.CamelHost" init-method="start" destroy-method="stop">
    <argument ref="blueprintBundleContext"/>
  </bean>
  <service interface="org.apache.camel.CamelContext">
    <service-properties><entry key="camel.context.name" value="h2h"/><entry key="h2h.host" value="true"/></service-properties>
    <bean factory-ref="host" factory-method="context"/>
  </service>
</blueprint>
