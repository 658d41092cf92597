"""The baseline: a bare discord.py bot whose `/make10` replies with a constant."""

import os

import discord

discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def make10(interaction: discord.Interaction, numbers: str) -> None:
    await interaction.response.send_message("8 ÷ (1 − 1 ÷ 5) = 10")


@client.event
async def on_ready() -> None:
    print("Invite it", flush=True)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
