from sheetsync.bot.area import Area

AREA = Area()
