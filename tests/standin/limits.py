"""Discord's limits on what a bot sends."""

import copy
import json
import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


def message_faults(body, *, is_new):
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    fields = [field for embed in embeds for field in embed.get("fields", [])]
    items = [item for row in rows for item in row["components"]]
    ids = [item["custom_id"] for item in items if "url" not in item]
    texts = [embed.get(part, "") for embed in embeds for part in ("title", "description")]
    texts += [embed.get("footer", {}).get("text", "") for embed in embeds]
    texts += [field["name"] + field["value"] for field in fields]
    broken = {
        "empty message": is_new and not (body.get("content") or embeds or body.get("attachments")),
        "content": len(body.get("content") or "") > 2000,
        "embed total": sum(map(len, texts)) > 6000,
        "embed title": any(len(embed.get("title", "")) > 256 for embed in embeds),
        "embed description": any(len(embed.get("description", "")) > 4096 for embed in embeds),
        "fields": len(fields) > 25 or any(len(field["value"]) > 1024 for field in fields),
        "alt text": any(
            not 0 < len(a.get("description") or "") <= 1024 for a in body.get("attachments") or []
        ),
        "rows": len(rows) > 5 or any(len(row["components"]) > 5 for row in rows),
        "custom_id": len(set(ids)) < len(ids) or any(len(custom_id) > 100 for custom_id in ids),
        "label": any(len(item.get("label", "")) > 80 for item in items),
        "choices": any(not 0 < len(item["options"]) <= 25 for item in items if "options" in item),
        "nonce": len(str(body.get("nonce", ""))) > 25,
    }
    return [name for name, is_broken in broken.items() if is_broken]


def modal_faults(body):
    fits = (
        len(body["title"]) <= 45
        and 1 <= len(body["components"]) <= 5
        and len(body["custom_id"]) <= 100
    )
    return [] if fits else ["modal"]


_MESSAGE_COMMAND = 3


def command_faults(commands):
    faults = []
    for command in commands:
        if command.get("type") == _MESSAGE_COMMAND and "contexts" in command:  # not an option
            names = [command["name"], *(command.get("name_localizations") or {}).values()]
            if command.get("description") or not all(0 < len(name) <= 32 for name in names):
                faults.append(f"command {command['name']}")
            continue
        descriptions = [
            command["description"],
            *(command.get("description_localizations") or {}).values(),
        ]
        if not re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]) or not all(
            0 < len(d) <= 100 for d in descriptions
        ):
            faults.append(f"command {command['name']}")
        faults += command_faults(command.get("options", []))
    return faults


class Schema:
    """Discord's own OpenAPI description."""

    def __init__(self, path):
        self.spec = json.loads(path.read_text())

    def faults(self, method, route, body):
        operation = self.spec["paths"][route][method.lower()]
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        body = copy.deepcopy(body)
        if isinstance(body, dict):
            for attachment in (body.get("data") or body).get("attachments") or []:
                attachment["id"] = str(attachment["id"])
            # discord.py sends these ids as numbers, which Discord takes too.
            if mentions := (body.get("data") or body).get("allowed_mentions"):
                for whom in "roles", "users":
                    mentions[whom] = list(map(str, mentions.get(whom, [])))
            if "recipient_id" in body:
                body["recipient_id"] = str(body["recipient_id"])
        validator = Draft202012Validator({**schema, "components": self.spec["components"]})
        error = best_match(validator.iter_errors(body))
        return [f"schema at {error.json_path}: {error.message[:200]}"] if error else []
