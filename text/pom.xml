<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ridgeline</groupId>
    <artifactId>ridgeline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ridgeline-text</artifactId>
  <description>Messages as data, and their words in English and Chinese</description>
</project>
