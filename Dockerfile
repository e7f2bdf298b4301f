# This image has not been built by the project's own checks, which run where there is no Docker engine.
FROM node:24-bookworm AS build
WORKDIR /sheaf
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /sheaf
COPY --from=build /sheaf/package.json ./
COPY --from=build /sheaf/node_modules node_modules
COPY --from=build /sheaf/dist dist
COPY --from=build /sheaf/examples examples
RUN mkdir /data && chown node /data
USER node
VOLUME /data
EXPOSE 4800
ENTRYPOINT ["node", "dist/cli/main.js", "--data", "/data"]
CMD ["serve", "--host", "0.0.0.0"]
