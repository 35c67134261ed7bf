CONST PRICE = 2
VAR coins = 3
VAR brave = false
VAR rank = "deckhand"
-> quay
=== quay
# opening
The quay is {quay > 1:as you left it|new to you}. # music: harbour
- (stall)
{First|Second|Last} look, {&red|green} light{!, once}.
* (ask) "Fare?"[] you ask.
  ** [Haggle]
     ~ brave = true
     You haggle. <>
  ** Pay[ up] at once. # coins
     ~ coins -= PRICE
  -- {brave: It fails.|It's done.}
+ {coins > 0} [Spend one of {coins} # spend]
  You had {coins}
  ~ coins--
  <> and have {coins}, or {coins * 2 + 1} halves.
* {ask} {not brave} [Enlist]
  ~ rank = "mate"
  ~ brave = true
* {stall >= 3} [Leave] -> farewell.short
* -> farewell
- You are a {rank}{rank == "mate": now}, and bravery is {brave}.
{ coins:
- 0: Broke.
- 1: Nearly broke.
- else: Solvent.
}
-> stall
=== farewell
Nothing is left to do.
= short
{quay.ask:Asked|Never asked}, after {quay.stall} looks.
-> END
