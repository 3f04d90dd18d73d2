# Made from muster.h by ./dev generate. Do not edit.
class_name MusterSignals
extends Node
## The base of [MusterClient], with a signal for each kind of event.

signal event_spawn(event: Muster.Event)
signal event_swing(event: Muster.Event) ## unit attacks other; amount: ticks of wind-up
signal event_shot(event: Muster.Event) ## unit fires at other; amount: ticks in flight
signal event_cancel(event: Muster.Event) ## unit's swing was cut short
signal event_miss(event: Muster.Event)
signal event_hit(event: Muster.Event) ## other hit unit for amount, after armour and with any overkill
signal event_heal(event: Muster.Event) ## unit gained amount from other
signal event_death(event: Muster.Event) ## unit was killed by other
signal event_goal(event: Muster.Event)
signal event_remove(event: Muster.Event)
signal event_cell(event: Muster.Event) ## the cell at x, y became amount, with the terrain `index`
signal event_gold(event: Muster.Event) ## team now has amount
signal event_lives(event: Muster.Event) ## team now has amount
signal event_wave(event: Muster.Event) ## wave number amount began
signal event_result(event: Muster.Event) ## see muster_match
signal event_refused(event: Muster.Event) ## other: the tag of the order; amount: MusterRefusal; data: why, as text
signal event_defeat(event: Muster.Event) ## team is out
signal event_cast(event: Muster.Event) ## unit's ability `index` landed, on other if it takes a unit
signal event_apply(event: Muster.Event) ## unit, or else team, now has amount stacks of status `index`
signal event_clear(event: Muster.Event)
signal event_var(event: Muster.Event) ## for directors: var `index` of unit, or of team and seat, is now amount
signal event_morph(event: Muster.Event) ## unit became type `index`
signal event_convert(event: Muster.Event)
signal event_teleport(event: Muster.Event)
signal event_signal(event: Muster.Event) ## for directors
signal event_say(event: Muster.Event) ## data: text for the player
signal event_gather(event: Muster.Event) ## unit took amount of var `index` from other, or from an obstacle
signal event_deliver(event: Muster.Event) ## unit brought amount of var `index` to other
signal event_finish(event: Muster.Event) ## unit, a site, is complete; or it has done the research `index`
signal event_message(event: Muster.Event) ## from team and seat, or a director; amount: its topic; data
