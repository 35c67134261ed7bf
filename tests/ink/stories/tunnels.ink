VAR thirst = 2
-> road
=== road
~ temp miles = road
- (top)
+ [North] -> well -> top
+ [South]
  -> well ->
  -> well ->
  Mile {miles}.
  -> top
+ [Mutter] -> mutter ->
  <> and walk on.
  -> top
+ [Fight] -> duel -> top
+ [Home] -> END
=== well
~ temp miles = 7
A well, {miles} deep.
* {thirst > 0} [Drink]
  ~ thirst--
+ [Leave]
- ->->
=== mutter
You mutter
->->
=== duel
+ [Win] ->->
+ [Flee] -> road
+ [Yield] ->-> road.top
