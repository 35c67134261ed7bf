VAR who = "O'Neil \\ ??/"
VAR nothing = ""
VAR big = 12000
~ temp early = big + 1
It's \{braced\}, '\{quoted\}', l'{who}, '{big}', ''twice'' and "double" \\n 100% <b>ü 表</b>.
Wide   gaps {nothing} close, and -{big} is {0 - big}. # Tag: "<b>"
* [It's  '\{'] {who != "x": Not x.}
  ~ who = nothing + "Bo"
* [Other]
- (last) {who} {nothing == "": empty} {early}
-> END
