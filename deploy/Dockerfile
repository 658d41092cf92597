# From the top of the checkout: docker build -f deploy/Dockerfile -t tenstick .
FROM python:3.13-slim
WORKDIR /source
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY solver solver
RUN pip install --no-cache-dir --no-deps . && useradd --create-home --home-dir /data tenstick
USER tenstick
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/tenstick.db
ENTRYPOINT ["tenstick"]
CMD ["bot"]
