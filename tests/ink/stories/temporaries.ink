VAR where = -> cave.mouth
-> hall
=== hall
<- exits
~ temp coins = 3
- (top)
You have {coins}, and know the cave {cave} times.
+ [Look] -> look
+ [Search] -> search(true) -> search(false) -> top
+ [Climb] -> where -> top
+ [Shop] -> shop -> top
=== look
Dust.
{hall.top > 2: -> richer}
-> hall.top
=== richer
~ temp coins = 7
-> hall.top
=== exits
+ [Leave] -> END
=== search(lucky)
{lucky:
  ~ temp found = true
}
{found: A coin.|Nothing.}
->->
=== cave
-> mouth
= mouth
~ temp depth = "deep"
It is {depth}.
-> floor
= floor
~ temp depth = 9
{depth} feet.
->->
=== shop
+ [Pay] ->->
+ [Run] -> hall
