from games.clubs._models.clubs import Club, ClubRuling, Member, Ranking, Season
from games.clubs._models.play import ClubGame, Evening, Placing

__all__ = ["Club", "ClubGame", "ClubRuling", "Evening", "Member", "Placing", "Ranking", "Season"]
