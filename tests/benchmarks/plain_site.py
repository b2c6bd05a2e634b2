"""The least that a four-seat game can be, built as Channels' tutorial teaches. It is the yardstick for moves."""

import django
from asgiref.sync import async_to_sync
from channels.generic.websocket import WebsocketConsumer
from django.conf import settings
from django.db import connection, models, transaction
from django.template import Context, Engine

settings.configure(
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "yardstick.sqlite3"}},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()

PAGE = Engine().from_string(
    """{{ moves }} moves
    {% for left, right in laid %}<i style="order: {{ forloop.counter }}">{{ left }}|{{ right }}</i>{% endfor %}
    {% for left, right in held %}<button value="{{ left }}-{{ right }}">Lay it</button>{% endfor %}"""
)
TILES = [[left, right] for left in range(10) for right in range(left + 1)]
LAID, HELD = 20, 7


class Toy(models.Model):
    moves = models.IntegerField(default=0)
    tiles = models.JSONField(default=TILES.copy)

    class Meta:
        app_label = "yardstick"

    def __str__(self):
        return f"game{self.pk}"


class Seat(WebsocketConsumer):
    def connect(self):
        self.game_id, self.seat = map(int, self.scope["path"].strip("/").split("/"))
        game, _ = Toy.objects.get_or_create(pk=self.game_id)
        async_to_sync(self.channel_layer.group_add)(str(game), self.channel_name)
        self.accept()

    def receive(self, text_data):
        with transaction.atomic():
            game = Toy.objects.get(pk=self.game_id)
            game.moves, game.tiles = game.moves + 1, game.tiles[1:] + game.tiles[:1]
            game.save()
        async_to_sync(self.channel_layer.group_send)(str(game), {"type": "moved"})

    def moved(self, event):
        game = Toy.objects.get(pk=self.game_id)
        held = game.tiles[LAID + HELD * self.seat :][:HELD]
        self.send(PAGE.render(Context({"moves": game.moves, "laid": game.tiles[:LAID], "held": held})))


application = Seat.as_asgi()

if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Toy)
