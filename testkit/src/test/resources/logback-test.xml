<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger %message%n</pattern>
    </encoder>
  </appender>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
  <!-- The conformance suite makes providers fail on purpose, and reports what matters itself. -->
  <logger name="dev.tenon.sdk.Provider" level="OFF"/>
</configuration>
