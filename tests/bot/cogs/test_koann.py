"""Starflight's worked example, through the real bot. Every time, fuel and cargo figure is the book's."""


async def test_the_books_example(table):
    gm = table.gm
    ana = table.ana
    bo = table.bo
    await table.landed()
    await gm("/campaign set rulings:example")
    await table.dice(
        piloting="06", hourly="27 33 70 44 96", meteorology="60 89", stealth="46 90 95 70 50", weather_kind="1 2",
        lifeform="6 8 6 2", lifeform_count="2 4 4 1", mineral="94 16 92", rare_mineral="60 17", deposit="41 79 81",
        storm=2, orientation=95,
    )  # fmt: skip
    (await ana("/transit start to:59Nx64W")).shows("280 km", "DC 66", "(GM's dice): 06 + 45 = 51", "3 h 54 min")

    first = await gm("/transit hour")
    first.shows("Hour 1", "Clear", "easy", "Two Spinning Crabs", "5.1 m³ of Platinum", "Fuel 85%").whispers(
        "27", "DC 117"
    )
    (await ana("/transit hour")).refused("leave", "Spinning Crab", "the Platinum", "[Mine Platinum (+5 min)]")
    await ana.press("Capture Spinning Crab")
    await bo.press("Mine some", "3")
    (await ana("/status")).whispers("2 h 59 min", "Fuel 85%", "45.0 m³ free")

    (await ana("/transit hour meteorology:false")).shows("Overcast", "Four Sticky Fruits", "8.9 m³ of Titanium")
    await ana("/transit take find:lifeforms", "/transit take find:minerals")
    (await ana("/status")).whispers("2 h 11 min", "Fuel 70%", "28.1 m³ free")

    await table.restart()
    (await bo.press("Next hour")).shows("Hour 3", "Heavy rain", "Four Spinning Crabs")
    (await bo("/transit take find:lifeforms")).shows("1 h 35 min", "24.1 m³ free")

    (await ana("/transit hour meteorology:false")).shows("Fog, ", "Thorny Roller", "9.1 m³ of Cobalt", "Fuel 25%")
    (await ana("/transit take find:lifeforms", "/transit take find:minerals")).shows("25 min", "12.5 m³ free")

    last = await ana("/transit hour meteorology:false")
    last.shows("Hour 5", "Electrical storm", "120 damage", "Arrived at 59Nx64W", "reserve 2%", "worth 4,064 MU")
    assert last.files["map.png"].startswith(b"\x89PNG")
    (await bo("/cargo")).shows("six Spinning Crabs", "3.0 m³ of Platinum · 1,200 MU")
    (await ana.press("Teleport to the ship")).shows("reappear", "the ship")


async def test_the_example_campaign_reaches_its_first_hour_in_four_commands(table):
    await table.gm("/campaign start example:true")
    (await table.gm("/land")).shows("Landing Field", "Ruins, 280 km away")
    (await table.gm("/transit start to:ruins", "/transit hour")).shows("Hour 1")


async def test_a_whole_voyage(table):
    gm = table.gm
    ana = table.ana
    await table.crewed("/world add name:Home uwp:A788899-C")
    await gm("/world add name:Kettle uwp:C9B4422-8 weather:calm bio:0 minerals:0", "/ship set m_drive:2")
    await ana("/crew set navigate:8")
    await table.dice(astrogation=8, starrise=4, direction=3, landing="2 4", hit="2 3", repair="3 4", takeoff="3 3")
    await ana("/travel to:Kettle")
    (await ana.press("Starfall to Kettle", "20")).shows("DC 15", "5 d 1 h")
    (await ana("/jump arrive")).shows("6 AU out, having strayed right")
    (await ana.press("Cruise to Kettle")).shows("take 10", "= 18", "12 h")
    (await ana("/land")).shows("11+", "= 10", "Hull hit")
    (await ana.press("Hull")).shows("Corrosive")
    (await ana.press("Set out", "100 km east", "")).shows("Arrived")
    (await ana("/takeoff")).refused("away", "[Teleport")
    await ana("/teleport", "/vehicle service")
    (await gm("/ship repair component:hull price:8000000")).shows("70%", "5,600,000")
    await gm("/status")
    await gm.press("Free repair: Hull")
    (await ana("/takeoff")).shows("9+", "3 + 3 + 2 Pilot + 2 M-drive = 10")
    (await ana("/status")).whispers("orbit", "of Kettle", "Fuel 100%", "[Land", "Starport (")


async def test_the_rest_of_the_voyage_commands(table):
    gm = table.gm
    ana = table.ana
    await table.crewed()
    await gm("/world add name:Far uwp:A788899-C", "/ship set spike_drive:2 name:Kestrel")
    await table.dice(drill="2 3", navigate="1 20 20")
    (await ana("/jump drill to:Far hexes:1 trim:1")).shows("8+", "4 d", "Declared", "Ana: 1 hex")
    (await ana.pick("Computers", "Twice")).shows("to 8 d")
    await ana("/jump arrive", "/land bad_weather:false")
    await gm("/world site name:Capital at:here city:true", "/world site name:Outpost at:9Nx9E city:true")
    (await ana("/teleport to:outpost")).shows("reappear", "Outpost")
    (await ana("/navigate course hours:10")).shows("lost")
    (await ana("/navigate regain")).shows("20 h")
    (await ana("/navigate fix take_twenty:true")).shows("9Nx9E")
    (await ana("/wait hours:1.5")).shows("1 h 30 min")
    (await ana("/teleport kind:booth to:Capital", "/vehicle board")).shows("boards", "ITV")
    (await ana("/vehicle walk")).shows("parked")
    (await gm("/encounter")).privately("[Reveal]")
    (await gm.press("Edit the line", "Two *quiet* strangers.")).shows("Two *quiet* strangers.")
