# From the repository's root: docker build -f deploy/Dockerfile -t logshelf:0.1.0 .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -DskipTests package \
 && mkdir /opt/logshelf \
 && tar -xzf deploy/target/logshelf-*.tar.gz -C /opt/logshelf --strip-components=1

FROM eclipse-temurin:17-jre
COPY --from=build /opt/logshelf /opt/logshelf
# The first command unpacks native libraries into the package, which is read-only from then on.
RUN /opt/logshelf/bin/logshelf --version \
 && useradd --uid 10001 --user-group --create-home --home-dir /data logshelf
ENV PATH=/opt/logshelf/bin:$PATH \
    XDG_CACHE_HOME=/data/cache \
    LOGSHELF_METRICS_ADDRESS=0.0.0.0:9464
USER 10001:10001
# The default warehouse is thus /data/warehouse.
WORKDIR /data
VOLUME /data
EXPOSE 9464
ENTRYPOINT ["logshelf"]
CMD ["run"]
