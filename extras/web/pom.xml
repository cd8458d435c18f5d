<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sidestep</groupId>
    <artifactId>sidestep-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sidestep-web</artifactId>
  <packaging>pom</packaging>
  <name>Sidestep web</name>
  <description>Lists the web modules, so that playing and benchmarks can leave them out.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <!-- Choosing a profile of this file turns off the one that is on by default. -->
  <profiles>
    <profile>
      <id>web-modules</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>client</module>
        <module>server</module>
        <module>demo</module>
      </modules>
    </profile>
    <profile>
      <id>play</id>
    </profile>
    <profile>
      <id>bench</id>
    </profile>
  </profiles>
</project>
