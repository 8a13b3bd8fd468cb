"""The row types, which are also the column dictionary: the one place that says what the tables hold.

A new column goes last in its row, with the default that exports from before it are read with. A new table is
`optional`. Neither raises FORMAT_VERSION, so that earlier versions go on reading the columns that they know.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, NamedTuple

from reglesdor.files.problems import Problem
from reglesdor.files.row_types import Day, Id, Table
from reglesdor.game import Kind, RuleStatus, Square, Termination
from reglesdor.i18n import N_
from reglesdor.store.follow_ups import Status

# Raise it only when a column changes meaning, and keep reading the older exports.
FORMAT_VERSION = 1

_SessionId = Annotated[Id, N_("Identifiant de la partie, unique d’un ordinateur à l’autre.")]
_Seat = Annotated[int, N_("Place de l’équipe, à partir de 0.")]
_Rule = Annotated[int, N_("Numéro de la règle dans son pack, à partir de 1.")]
_CardId = Annotated[str, N_("Identifiant de la carte dans son pack.")]
_Wording = Annotated[Id, N_("Empreinte du texte de la carte ; elle change s’il est modifié.")]

_Choice = Annotated[str | None, N_("Choix de l’équipe, si l’animateur l’a cliqué.")]
_Attempt = Annotated[int, N_("Essai sur cette règle, de 1 à 3. Les essais 2 et 3 suivent une erreur.")]
_History = Annotated[
    str, N_("Empreinte des actions successives : elle révèle deux copies qui ont divergé. Vide autrefois.")
]
_Corrections = Annotated[str, N_("Empreinte des corrections successives, au même usage. Vide autrefois.")]
_Erasures = Annotated[str, N_("Un code par personne effacée de la partie. Il ne nomme personne.")]


class SessionRow(NamedTuple):
    session_id: _SessionId
    revision: Annotated[int, N_("Croît à chaque action ou correction : la plus haute l’emporte à la fusion.")]
    site: Annotated[str, N_("Site ou dépôt ; vide s’il n’a pas été saisi.")]
    trainer: Annotated[str, N_("Animateur ; vide s’il n’a pas été saisi ou a été effacé.")]
    started_at: Annotated[datetime, N_("Début : en UTC dans pandas, à l’heure locale dans un fichier.")]
    utc_offset: Annotated[int, N_("Avance de l’heure locale sur UTC, en minutes.")]
    date: Annotated[Day, N_("Jour de la partie, sur place. Recalculé à la lecture.")]
    termination: Annotated[
        str | None,
        Termination,
        N_("Comment la partie a pris fin ; absent si en cours ou sans écran."),
    ]
    pack_id: Annotated[str, N_("Identifiant du pack de règles.")]
    pack: Annotated[str, N_("Titre du pack.")]
    example: Annotated[bool, N_("Le pack est un exemple, et non les règles d’une entreprise.")]
    synthetic: Annotated[bool, N_("Partie fictive, créée par « reglesdor demo ».")]
    board: Annotated[str, N_("Nom du plateau.")]
    squares: Annotated[int, N_("Nombre de cases, départ et arrivée compris.")]
    duration: Annotated[float, N_("Durée prévue, en secondes.")]
    added_seconds: Annotated[float, N_("Temps ajouté par l’animateur.")]
    restored_seconds: Annotated[float, N_("Temps rendu après une interruption.")]
    played_seconds: Annotated[
        float | None,
        N_("Temps au chronomètre, ou durée notée. Sans elle : 0 sur carton, absent pour un quart d’heure."),
    ]
    pauses: Annotated[int, N_("Nombre de pauses.")]
    pause_during_explanations: Annotated[bool, N_("Le chronomètre s’arrêtait pendant les explications.")]
    players: Annotated[
        int | None,
        N_("Présents notés, ou somme des joueurs des équipes, ou nombre de noms s’il y en a assez."),
    ]
    rules_discovered: Annotated[int, N_("Nombre de règles découvertes.")]
    booklets: Annotated[bool, N_("Les livrets ont été remis.")]
    team_count: Annotated[int, N_("Nombre de lignes de la partie dans teams.")]
    answer_count: Annotated[int, N_("Nombre de lignes de la partie dans answers.")]
    rule_count: Annotated[int, N_("Nombre de lignes de la partie dans rules.")]
    turn_count: Annotated[int, N_("Nombre de lignes de la partie dans turns.")]
    closing_count: Annotated[int, N_("Nombre de lignes de la partie dans closing.")]
    format_version: Annotated[int, N_("Version du format de l’export.")]
    history: _History = ""
    names_erased: Annotated[bool, N_("Une fusion a retiré un nom, effacé dans une autre copie.")] = False
    everyone_answers: Annotated[bool, N_("Toutes les équipes pouvaient répondre à chaque carte.")] = False
    response_count: Annotated[int, N_("Nombre de lignes de la partie dans responses.")] = 0
    note_count: Annotated[int, N_("Nombre de lignes de la partie dans notes.")] = 0
    kind: Annotated[
        str, Kind, N_("Type de séance. Seuls l’écran et les quarts d’heure donnent des réponses.")
    ] = Kind.SCREEN.value
    edition: Annotated[int, N_("Numéro de l’édition du pack ; 0 s’il n’a pas été publié.")] = 0
    edition_date: Annotated[str, N_("Jour où cette édition a été publiée, comme 2026-03-31.")] = ""
    variant: Annotated[bool, N_("Le pack est une copie modifiée de cette édition.")] = False
    fingerprint: Annotated[str, N_("Empreinte de tout le pack joué. Vide autrefois.")] = ""
    corrections: _Corrections = ""
    erasures: _Erasures = ""
    trainer_entry: Annotated[str, N_("Code qui désignera l’animateur dans erasures s’il est effacé.")] = ""
    notes_waiting: Annotated[int, N_("Remontées non envoyées, en attente de relecture par l’animateur.")] = 0
    site_mapped: Annotated[bool, N_("Le site a été renommé après l’export, par une liste ou à la main.")] = (
        False
    )
    pack_rules: Annotated[int | None, N_("Nombre de règles du pack entier. Absent autrefois.")] = None


class TeamRow(NamedTuple):
    session_id: _SessionId
    seat: _Seat
    team: Annotated[str, N_("Nom de l’équipe ; dans le dossier partagé, sa couleur.")]
    players: Annotated[int | None, N_("Nombre de joueurs, s’il est connu.")]
    points: Annotated[
        int | None, N_("Score : question_points + square_points, ou celui noté sans écran, s’il l’a été.")
    ]
    question_points: Annotated[int, N_("Points gagnés en répondant.")]
    square_points: Annotated[int, N_("Points gagnés ou perdus sur les cases, au hasard du dé.")]
    questions: Annotated[int, N_("Cartes auxquelles l’équipe a répondu en jeu.")]
    correct: Annotated[int, N_("Bonnes réponses en jeu.")]
    position: Annotated[int, N_("Dernière case ; le départ vaut 0.")]
    rank: Annotated[
        int | None,
        N_("L’équipe arrivée d’abord, puis aux points (1, 1, 3 à égalité). Absent s’il manque un score."),
    ]
    winner: Annotated[bool, N_("L’équipe a gagné. Jamais dans une partie arrêtée, en cours ou sur carton.")]


class AnswerRow(NamedTuple):
    session_id: _SessionId
    turn: Annotated[int, N_("Numéro du déplacement qui a fait tirer la carte.")]
    seat: _Seat
    rule: _Rule
    card_id: _CardId
    wording: _Wording
    attempt: _Attempt
    correct: Annotated[bool, N_("Verdict de l’animateur.")]
    choice: _Choice
    overruled: Annotated[bool, N_("Le verdict de l’animateur contredit la carte pour ce choix.")]
    seconds: Annotated[float, N_("Temps au chronomètre entre le tirage et le verdict.")]


class ResponseRow(NamedTuple):
    session_id: _SessionId
    seat: _Seat
    rule: _Rule
    card_id: _CardId
    wording: _Wording
    attempt: _Attempt
    correct: Annotated[bool, N_("Verdict de l’animateur.")]
    choice: _Choice
    scored: Annotated[
        bool, N_("C’était le tour de l’équipe : cette réponse, juste ou non, est dans answers.")
    ]
    recall: Annotated[bool, N_("Carte de rappel d’un quart d’heure sécurité, hors de son thème.")] = False


class NoteRow(NamedTuple):
    session_id: _SessionId
    rule: Annotated[int | None, N_("Numéro de la règle, si la remontée porte sur l’une d’elles.")]
    text: Annotated[str, N_("Ce que le groupe a dit, noté par l’animateur.")]
    note_id: Annotated[Id, N_("Identifiant de la remontée ; déduit de son texte dans un ancien export.")] = ""
    urgent: Annotated[bool | None, N_("L’animateur l’a marquée urgente. Absent autrefois.")] = None
    status: Annotated[
        str | None, Status, N_("À traiter, en cours, faite ou sans suite. Absent autrefois.")
    ] = None
    responsible: Annotated[str | None, N_("Fonction chargée d’y répondre.")] = None
    due: Annotated[datetime | None, "date", N_("Échéance.")] = None
    reply: Annotated[str | None, N_("Réponse donnée au site.")] = None
    replied: Annotated[datetime | None, "date", N_("Jour de la première réponse.")] = None
    told: Annotated[datetime | None, "date", N_("Jour où le site a entendu la réponse actuelle.")] = None
    follow_up_revision: Annotated[
        int, N_("Croît à chaque changement du suivi : la plus haute l’emporte.")
    ] = 0


class RuleRow(NamedTuple):
    session_id: _SessionId
    rule: _Rule
    title: Annotated[str, N_("Titre de la règle.")]
    status: Annotated[
        str,
        RuleStatus,
        N_("Découverte, manquée sur toutes ses cartes, encore cherchée à la fin, ou jamais posée."),
    ]
    explained: Annotated[bool, N_("Expliquée, en jeu ou au débriefing.")]
    explained_in_play: Annotated[bool, N_("Expliquée pendant la partie.")]


class TurnRow(NamedTuple):
    session_id: _SessionId
    turn: Annotated[int, N_("Numéro du déplacement, à partir de 1.")]
    seat: _Seat
    die: Annotated[int, N_("Valeur du dé.")]
    from_square: Annotated[int, N_("Case quittée.")]
    to_square: Annotated[int, N_("Case atteinte, après un éventuel rebond.")]
    square: Annotated[str, Square, N_("Type de la case atteinte.")]
    points: Annotated[int, N_("Points de la case, sans ceux de la question.")]


class ClosingRow(NamedTuple):
    session_id: _SessionId
    rule: _Rule
    seat: _Seat
    card_id: _CardId
    wording: _Wording
    correct: Annotated[bool, N_("Verdict de l’animateur.")]
    explained: Annotated[bool, N_("La règle avait déjà été expliquée quand la carte a été posée.")]
    choice: _Choice = None


class CardRow(NamedTuple):
    wording: _Wording
    question: Annotated[str, N_("Question.")]
    answer: Annotated[str, N_("Réponse attendue.")]
    choice_count: Annotated[int, N_("Nombre de choix ; 0 pour une question ouverte.")]


class WithdrawnRow(NamedTuple):
    session_id: _SessionId
    revision: Annotated[int, N_("À la fusion, retire toute copie de la partie jusqu’à cette révision.")]
    format_version: Annotated[int, N_("Version du format de l’export.")]
    history: _History = ""
    corrections: _Corrections = ""
    erasures: _Erasures = ""


class SiteRow(NamedTuple):
    """The list's other columns follow, as text."""

    site: str
    headcount: int | None


class EditionRow(NamedTuple):
    """One that was published in the shared folder, played or not."""

    pack_id: str
    pack: str
    edition: int
    edition_date: str
    fingerprint: str
    in_force: bool = False  # its pack is the one that head office put in force


@dataclass(slots=True)
class GameRows:
    """One game. Each list is named after its table."""

    session: SessionRow
    teams: list[TeamRow]
    answers: list[AnswerRow]
    rules: list[RuleRow]
    turns: list[TurnRow]
    closing: list[ClosingRow]
    cards: list[CardRow]
    responses: list[ResponseRow]
    notes: list[NoteRow]
    defaulted: int = 0  # how many columns and tables its export was too old to have


class Batch(NamedTuple):
    """What one export or one data folder gives."""

    games: list[GameRows]
    withdrawn: list[WithdrawnRow]
    problems: list[Problem]


TABLES = {
    "sessions": Table(
        SessionRow, ("session_id",), N_("Une ligne par partie, terminée ou non, hors répétitions.")
    ),
    "teams": Table(TeamRow, ("session_id", "seat"), N_("Une ligne par équipe d’une partie.")),
    "answers": Table(AnswerRow, ("session_id", "turn"), N_("Une ligne par carte jugée en jeu.")),
    "rules": Table(RuleRow, ("session_id", "rule"), N_("Une ligne par règle d’une partie.")),
    "turns": Table(
        TurnRow, ("session_id", "turn"), N_("Une ligne par déplacement, hors lancers d’ouverture.")
    ),
    "closing": Table(
        ClosingRow,
        ("session_id", "rule", "seat"),
        N_("Une ligne par équipe et par carte de la manche finale, qui ne change pas le score."),
    ),
    "cards": Table(CardRow, ("wording",), N_("Une ligne par texte de carte posé, à joindre sur wording.")),
    "responses": Table(
        ResponseRow,
        ("session_id", "rule", "attempt", "seat"),
        N_("Une ligne par équipe qui a répondu à une carte jugée en jeu, que ce soit son tour ou non."),
        optional=True,
    ),
    "notes": Table(
        NoteRow,
        ("session_id", "rule", "text"),
        N_("Une ligne par remontée terrain distincte. Cette table n’est écrite que s’il y en a."),
        optional=True,
    ),
}

WITHDRAWN = Table(
    WithdrawnRow,
    ("session_id",),
    N_("Une ligne par partie mise de côté. Cette table n’est écrite que s’il y en a."),
    optional=True,
)
# What the shared folder tells beside the games. No export holds them.
SITE_LIST = Table(SiteRow, ("site",))
EDITIONS = Table(EditionRow, ("fingerprint",))

FILE_TABLES = TABLES | {"withdrawn": WITHDRAWN}

# The column of `sessions` that counts a game's rows in each table: it shows when a file has lost some.
ROW_COUNTS = {
    "teams": "team_count",
    "answers": "answer_count",
    "rules": "rule_count",
    "turns": "turn_count",
    "closing": "closing_count",
    "responses": "response_count",
    "notes": "note_count",
}
