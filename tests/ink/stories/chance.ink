~ temp roll = RANDOM(1, 3)
Rolled {roll}{roll == 3:, the best}.
- (again) {~heads|tails}
{again < 4: -> again}
-> END
