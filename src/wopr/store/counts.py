"""What a game adds to one player's statistics."""

from collections import Counter

from wopr.core.spread import deadwood
from wopr.record.record import Player, Record


def seat_of(profile: str, players: tuple[Player, ...]) -> int | None:
    """The player who is this profile: the person of that name, or else the only person."""
    people = [seat for seat, player in enumerate(players) if player.bot is None]
    named = [seat for seat in people if players[seat].name.casefold() == profile.casefold()]
    if named:
        return named[0]
    return people[0] if len(people) == 1 else None


def viewer_for(profile: str, players: tuple[Player, ...]) -> int:
    """Whose side to look from: the profile's, or else the first person's, or the first seat's."""
    seat = seat_of(profile, players)
    people = [at for at, player in enumerate(players) if player.bot is None]
    return [*people, 0][0] if seat is None else seat


def tally_of(record: Record, seat: int | None) -> Counter[str]:
    """Counts over the finished hands. A partner shares the captain's cards and fate."""
    tally: Counter[str] = Counter()
    if seat is None:
        return tally
    game = record.new_game()
    for hand in record.hands:
        deal = game.next_hand(hand.deck)
        side = int(game.seats[1] == seat)
        ours, theirs = deadwood(deal.hand(side)), deadwood(deal.hand(1 - side))
        for move in hand.moves:
            game.play(move)
        result = deal.result
        if result is None:
            break
        tally["hands"] += 1
        if result.winner is not None:
            way = "for" if result.winner == side else "against"
            tally[f"{result.kind}s_{way}"] += 1
            tally[f"points_{way}"] += result.points
        if hand.secret is not None:
            tally["deals"] += 1
            tally["dealt_for"] += ours
            tally["dealt_against"] += theirs
    return tally
