<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>typed-postgresql</artifactId>
  <version>0.1.0</version>
  <description>Creates a role and its database through typed bindings of the Go provider for PostgreSQL.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <tenon.version>0.1.0</tenon.version>
    <!-- The provider's executable. Give yours with -Dprovider=PATH. -->
    <provider>${project.basedir}/terraform-provider-postgresql</provider>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-client-core</artifactId>
      <version>${tenon.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-maven-plugin</artifactId>
        <version>${tenon.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>bindings</goal>
            </goals>
            <configuration>
              <executable>${provider}</executable>
              <packageName>com.example.postgresql</packageName>
              <resources>
                <resource>postgresql_role</resource>
                <resource>postgresql_database</resource>
              </resources>
              <dataSources>
                <dataSource>postgresql_schemas</dataSource>
              </dataSources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>-classpath</argument>
            <classpath/>
            <argument>com.example.CreateRole</argument>
            <argument>${provider}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
