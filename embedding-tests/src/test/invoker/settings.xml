<?xml version="1.0" encoding="UTF-8"?>
<!--
  Added to the user's settings for the example builds, whose local repository starts with little but the new jars. They
  copy the rest from the main build's local repository, and download only what that lacks.
-->
<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <mirrors>
    <!-- A mirror of one id wins over the user's mirror of *, which would otherwise download everything again. -->
    <mirror>
      <id>main-build</id>
      <mirrorOf>main-build</mirrorOf>
      <url>@localRepositoryUrl@</url>
    </mirror>
  </mirrors>
  <profiles>
    <profile>
      <id>main-build</id>
      <repositories>
        <repository>
          <id>main-build</id>
          <url>@localRepositoryUrl@</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>main-build</id>
          <url>@localRepositoryUrl@</url>
          <releases>
            <checksumPolicy>ignore</checksumPolicy>
          </releases>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>main-build</activeProfile>
  </activeProfiles>
</settings>
