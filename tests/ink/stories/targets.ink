VAR next = -> dawn
VAR title = ""
VAR name = "Ada"
-> camp
=== camp
Well, {title} {name}. {seen(-> dusk): You saw the dusk.} {next == -> dawn: Dawn is next.}
+ [Wait] -> next
+ [{title}]
  ~ title = "Dame"
  -> camp
+ [Sleep] -> END
=== dawn
~ next = -> dusk
-> camp
=== dusk
~ next = -> dawn
~ name = "Bea"
-> camp
=== function seen(-> knot)
~ return READ_COUNT(knot) > 0
