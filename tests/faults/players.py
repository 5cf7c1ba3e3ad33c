"""Players who carry on whatever breaks, and note each move that the site has acknowledged."""

import json
import smtplib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from http.client import HTTPException
from typing import Any

from games.bots import BOTS
from games.engine.notation import read_move, write_move
from tests.faults.mailroom import Mailroom
from tests.faults.plan import Plan
from tests.live.cluster import Cluster
from tests.live.post import Received, send

ORGANISER = "Organiser"
LONGEST_RETRY = 4
STANDSTILL_SECONDS = 150


class GaveUp(Exception):
    pass


def plays_by_mail(name: str) -> bool:
    return name.startswith("Mail")


class Players:
    def __init__(self, cluster: Cluster, mailroom: Mailroom, plan: Plan) -> None:
        self.cluster, self.mailroom, self.plan = cluster, mailroom, plan
        self.names = [f"{way}{number}" for number in range(plan.tables) for way in ("Mail", "Api")]
        self.tournament = ""
        self.friendlies: list[int] = []
        self.acknowledged: list[tuple[int, int, str]] = []
        """Game, turn and move."""
        self.set_back: set[int] = set()
        """The games that a restore has taken up again."""
        self.troubles: list[str] = []
        self.send: Callable[[str, str, bytes], None] = lambda *mail: send(cluster.mail_port, *mail)
        """The way of a reply: from, to and the message."""
        self.permits = threading.Semaphore(0)
        """One for each move. The schedule hands them out, so that moves are left for its last fault."""
        self.faults_are_over = threading.Event()
        self.must_stop = threading.Event()
        self._is_break = threading.Event()
        self._playing: list[Future[None]] = []
        # Looking at 200 games every second would be more work for the site than playing them.
        self._look_seconds = max(1, plan.games / 20)

    def challenge(self, host: str, guest: str) -> int:
        terms = {
            "rules": "card",
            "length": self.plan.length,
            "opponents": [guest],
            "hours_per_move": self.plan.clock / 3600,
        }
        return int(self.cluster.api(host, "POST", "/games", terms)["id"])

    def start_game(self, seconds: float) -> int:
        """Between two who play by mail."""
        host, guest = [name for name in self.names if plays_by_mail(name)][:2]
        return self.cluster.start_game(host, guest, hours_per_move=seconds / 3600)

    def sit_down(self) -> None:
        """Takes up every game where the site says that it stands."""
        self._is_break.clear()
        pool = ThreadPoolExecutor(len(self.friendlies) + 1)
        self._playing = [pool.submit(self._play_tournament)]
        self._playing += [pool.submit(self._play_friendly, *each) for each in enumerate(self.friendlies)]
        pool.shutdown(wait=False)

    def take_a_break(self) -> None:
        """Returns once each move that was begun has been played."""
        self._is_break.set()
        self.wait_for_all()

    def wait_for_all(self) -> None:
        while self._playing:
            try:
                self._playing.pop().result()
            except GaveUp as reason:
                self.troubles.append(str(reason))

    def play_until(self, has_happened: Callable[[], object], what: str) -> None:
        """Allows one more move each second."""
        give_up, next_permit = time.monotonic() + STANDSTILL_SECONDS, time.monotonic() + 1
        while not has_happened():
            if self.must_stop.wait(0.01) or time.monotonic() > give_up:
                raise GaveUp(f"Waited in vain for {what}.")
            if time.monotonic() > next_permit:
                self.permits.release()
                next_permit += 1

    def play_moves(self, count: int) -> None:
        due = len(self.acknowledged) + count
        self.play_until(lambda: len(self.acknowledged) >= due, "moves")

    def await_mail(self, game: int, kinds: tuple[str, ...], turn: int | None = None) -> Received:
        give_up = time.monotonic() + 2 * self.plan.long_outage + STANDSTILL_SECONDS
        while not (mail := self.mailroom.find(game, kinds, turn)):
            if self.must_stop.is_set() or time.monotonic() > give_up or self.mailroom.find(game, ("finished",)):
                raise GaveUp(f"Game {game} waited in vain for a {kinds[0]} mail.")
            self.mailroom.wait_for_news(game, 1)
        return mail

    def reply(self, mail: Received, raw: bytes) -> None:
        """As a mail server does: the same message again after any failure but a 5xx."""
        for _ in self._tries():
            try:
                self.send(mail.to, mail.reply_to, raw)
                return
            except OSError as error:
                if smtp_code(error) >= 500:
                    raise GaveUp(f"A reply in game {mail.header('game')} bounced: {error}") from None

    def play_example(self, mail: Received, raw: bytes) -> None:
        """`raw` is a reply with the move that the mail gives as its example."""
        self.reply(mail, raw)
        game, turn = int(mail.header("game")), int(mail.header("turn"))
        self.acknowledged.append((game, turn, write_move(read_move(mail.example))))

    def resign(self, game: int, name: str) -> Any:
        return self._ask(name, "POST", f"/games/{game}/resign", done="game_over") or self.state(game)

    def state(self, game: int) -> Any:
        return self._ask(ORGANISER, "GET", f"/games/{game}")

    def _play_friendly(self, index: int, game: int) -> None:
        """Some are played out, and every other one lasts at least until the last fault."""

        def resigns(turn: int) -> bool:
            may_end = index % self.plan.whole_every and (index % 2 == 0 or self.faults_are_over.is_set())
            return bool(may_end) and turn > self.plan.moves

        self._play_game(game, resigns, patience=self.plan.clock / 3)

    def _play_table(self, game: int) -> None:
        self._play_game(game, lambda turn: turn > self.plan.moves_per_round, patience=self.plan.seconds)

    def _play_tournament(self) -> None:
        played = 0
        for _ in self._tries():
            state = self._ask(ORGANISER, "GET", self.tournament)
            if state["status"] == "finished" or self._is_break.is_set():
                return
            if state["round"] > played:
                games = [table["game"] for table in state["rounds"][played]["tables"]]
                with ThreadPoolExecutor(len(games)) as pool:
                    list(pool.map(self._play_table, games))
                played += 1

    def _play_game(self, game: int, resigns: Callable[[int], bool], patience: float) -> None:
        state = self.state(game)
        if game in self.set_back:
            self._await_apology(state)
        while state["status"] == "playing" and not self._is_break.is_set():
            if state["to_move"] in BOTS:
                state = self._next_state(state)
            elif (is_over := resigns(state["turn"])) or self._may_move(patience):
                state = (self._by_mail if plays_by_mail(state["to_move"]) else self._by_api)(state, is_over)

    def _await_apology(self, state: Any) -> None:
        """That mail is dropped if the game is over first. The audit reports one that never comes."""
        people, give_up = set(state["players"]) - set(BOTS), time.monotonic() + self.plan.clock / 3
        while len(self.mailroom.readers(state["id"], "restored")) < len(people) and time.monotonic() < give_up:
            self.mailroom.wait_for_news(state["id"], 1)

    def _may_move(self, patience: float) -> bool:
        """Nobody waits for a permit until their time runs out. False for a break."""
        until = time.monotonic() + patience
        while not (self._is_break.is_set() or self.permits.acquire(timeout=0.5)):
            if time.monotonic() > until:
                break
        return not self._is_break.is_set()

    def _by_api(self, state: Any, resigns: bool) -> Any:
        game, turn, name = state["id"], state["turn"], state["to_move"]
        if resigns:
            return self.resign(game, name)
        move = self._ask(name, "GET", f"/games/{game}/legal-moves")["moves"][0]
        after = self._ask(name, "POST", f"/games/{game}/moves", {"turn": turn, "move": move}, done="stale_turn")
        self.acknowledged.append((game, turn, move))
        return after or self.state(game)

    def _by_mail(self, state: Any, resigns: bool) -> Any:
        mail = self.await_mail(state["id"], ("turn", "reminder"), state["turn"])
        if resigns:
            self.reply(mail, mail.reply("resign"))
            question = self.await_mail(state["id"], ("question",))
            self.reply(question, question.reply("confirm"))
        else:
            self.play_example(mail, mail.reply(mail.example))
        return self._next_state(state)

    def _next_state(self, state: Any) -> Any:
        game, turn = state["id"], state["turn"]
        while state["status"] == "playing" and state["turn"] == turn:
            self.mailroom.wait_for_news(game, self._look_seconds)
            state = self.state(game)
        return state

    def _ask(self, name: str, method: str, path: str, body: object = None, done: str = "") -> Any:
        """Repeats a request until it is answered. None if a repeat is refused as `done`: an earlier try had worked."""
        for is_repeat in self._tries():
            try:
                status, content = self.cluster.request(method, f"/api/v1{path}", body, name)
            except OSError, HTTPException:
                continue
            if status < 300:
                return json.loads(content)
            if status < 500:
                if is_repeat and json.loads(content)["code"] == done:
                    return None
                raise GaveUp(f"{method} {path} was refused: {content.decode()}")
        raise AssertionError("The tries end only by giving up.")

    def _tries(self) -> Iterator[bool]:
        """Whether each is a repeat."""
        wait = 0.0
        while not self.must_stop.wait(wait):
            yield wait > 0
            wait = min(2 * wait or 0.1, LONGEST_RETRY, self._look_seconds)
        raise GaveUp("The run's time is up.")


def smtp_code(error: OSError) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return max(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0
