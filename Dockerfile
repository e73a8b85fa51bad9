FROM python:3.11-slim-trixie AS build
RUN python -m venv /opt/harocue
COPY . /source
RUN /opt/harocue/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source

FROM python:3.11-slim-trixie
# For `harocue backup`. compose.yaml runs the same major version of PostgreSQL as Debian 13's client.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client && rm -r /var/lib/apt/lists
RUN useradd --create-home harocue && install --directory --owner harocue --mode 700 /data /models
COPY --from=build /opt/harocue /opt/harocue
ENV PATH=/opt/harocue/bin:$PATH HAROCUE_DATA_DIR=/data HAROCUE_MODEL_DIR=/models
USER harocue
WORKDIR /home/harocue
EXPOSE 8000
CMD ["harocue", "serve", "--host", "0.0.0.0"]
