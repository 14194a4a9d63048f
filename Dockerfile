FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/inboxcue \
    && /opt/inboxcue/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[postgres,local]'
# The reader's encoder is part of the image, so that no start waits for it.
RUN HF_HUB_CACHE=/opt/inboxcue/models /opt/inboxcue/bin/python -c 'from bot.reader import downloaded; downloaded()'

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home inboxcue && install -d -o inboxcue -m 700 /data
COPY --from=build /opt/inboxcue /opt/inboxcue
# There is no VOLUME line: an unnamed volume is lost with its container, and nothing would warn.
ENV PATH=/opt/inboxcue/bin:$PATH HF_HUB_CACHE=/opt/inboxcue/models XDG_DATA_HOME=/data INBOXCUE_IN_CONTAINER=1
USER 10001
WORKDIR /data
ENTRYPOINT ["inboxcue"]
CMD ["run"]
