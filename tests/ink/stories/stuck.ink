-> hall
=== hall
- (wait)
* [Knock] Nobody answers.
  -> wait
* [Shout] An echo.
  -> wait
+ {wait < 3} [Leave] -> END
