"""The baseline: a bare discord.py bot that replies with constants."""

import os

import discord

discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def make10(interaction: discord.Interaction, numbers: str) -> None:
    await interaction.response.send_message("8 ÷ (1 − 1 ÷ 5) = 10")


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type == discord.InteractionType.modal_submit:
        await interaction.response.defer(ephemeral=True, thinking=True)
        await interaction.edit_original_response(content="Right!")


@client.event
async def on_ready() -> None:
    print("Invite it", flush=True)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
