VAR gold = 0
VAR debt = 2
VAR mood = false
-> square
=== square
~ temp laps = 0
- (top)
~ laps++
<- offer(1, "bread")
<- offer(2, "fish")
{gold > 2:
  * [Boast] You boast of {gold}.
    -> top
}
~ mood = gold > debt
+ [Work] -> work(laps) -> top
+ {mood == 1} [Swap]
  ~ swap(gold, debt)
  Now {gold} against {debt}, {describe(gold)} {MAX(gold, debt)}.
  -> top
+ {laps > 3} [Go] -> bell -> home(-> bed)
=== offer(price, name)
* {gold >= price} [Buy {name}]
  ~ gold -= price
  The {name} costs {price}.
  -> square.top
=== work(lap)
-> bell ->
~ raise(gold, twice(1))
Lap {lap} pays. {speak()} So it goes.
{gold > 8: ->-> bed}
->->
=== bell
A bell rings <>
{bell > 1: again|once}.
->->
=== home(-> next)
Home.
<> At last.
-> next
=== bed
+ {gold == debt} [Dream] -> END
+ {gold > 20} [Sleep] -> END
- -> DONE
=== function raise(ref value, by)
~ value += by
=== function swap(ref a, ref b)
~ temp kept = a
~ a = b
~ b = kept
=== function twice(n)
~ return n * 2
=== function describe(n)
{ n > 2:
  ~ return "rich"
- else:
  ~ return "poor"
}
=== function speak()
You mutter.
You sigh.
