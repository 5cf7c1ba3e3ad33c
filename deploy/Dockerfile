# Build from the top of the checkout: docker build --file deploy/Dockerfile .
FROM python:3.15-slim AS build
RUN python -m venv /opt/zatre
COPY requirements/run.txt /source/requirements/run.txt
RUN /opt/zatre/bin/pip install --no-cache-dir --no-deps --requirement /source/requirements/run.txt
COPY . /source
RUN /opt/zatre/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.15-slim
RUN useradd --system --user-group zatre && install -d -o zatre -g zatre -m 700 /var/lib/zatre
COPY --from=build /opt/zatre /opt/zatre
ENV PATH=/opt/zatre/bin:$PATH ZATRE_DATA_DIR=/var/lib/zatre PYTHONUNBUFFERED=1
USER zatre
VOLUME /var/lib/zatre
EXPOSE 8000 8025
ENTRYPOINT ["zatre"]
CMD ["up", "--host", "0.0.0.0"]
