<!-- SPDX-License-Identifier: Apache-2.0 -->

<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>examples</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Builds the examples with the SDK beside them, so that nothing has to be installed.</description>

  <modules>
    <module>..</module>
    <module>../task</module>
    <module>conformance</module>
  </modules>
</project>
