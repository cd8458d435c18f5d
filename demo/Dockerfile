# The dedicated server. From the root of the project:
#   mvn -DskipTests package && docker build -t sidestep-server:0.2.0 demo
FROM eclipse-temurin:17-jre
COPY target/sidestep.jar /opt/sidestep.jar
USER 65532:65532
EXPOSE 7777/udp
# Without a shell in between, SIGTERM reaches Java, which then tells the players.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/sidestep.jar", "server", "--bind", "0.0.0.0"]
