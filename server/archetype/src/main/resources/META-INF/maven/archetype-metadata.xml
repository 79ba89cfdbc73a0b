<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0"
                      name="A provider on Tenon's SDK">
  <requiredProperties>
    <requiredProperty key="version">
      <defaultValue>0.1.0</defaultValue>
    </requiredProperty>
    <requiredProperty key="address">
      <defaultValue>example.com/acme/notes</defaultValue>
    </requiredProperty>
  </requiredProperties>
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/main/java</directory>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/test/java</directory>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes>
        <include>main.tf</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
