"""The column dictionary: the one place that says what the tables hold."""

from reglesdor.files.cell_values import Column
from reglesdor.game import RuleStatus, Square, Termination
from reglesdor.i18n import N_

# Raise it when a column changes meaning or is required, and keep reading the older exports.
FORMAT_VERSION = 1


class Table:
    def __init__(self, description: str, key: int, *columns: Column) -> None:
        self.description = description
        self.key = key  # this many leading columns identify a row
        self.columns = columns
        self.names = tuple(column.name for column in columns)


_SESSION = Column("session_id", "id", N_("Identifiant de la partie, unique d’un ordinateur à l’autre."))
_SEAT = Column("seat", "int", N_("Place de l’équipe, à partir de 0."))
_RULE = Column("rule", "int", N_("Numéro de la règle dans son pack, à partir de 1."))
_CARD = Column("card_id", "text", N_("Identifiant de la carte dans son pack."))
_WORDING = Column("wording", "id", N_("Empreinte du texte de la carte ; elle change s’il est modifié."))

TABLES = {
    "sessions": Table(
        N_("Une ligne par partie, terminée ou non, hors répétitions."),
        1,
        _SESSION,
        Column("revision", "int", N_("Croît à chaque modification : la plus haute l’emporte à la fusion.")),
        Column("site", "text", N_("Site ou dépôt ; vide s’il n’a pas été saisi.")),
        Column("trainer", "text", N_("Animateur ; vide s’il n’a pas été saisi ou a été effacé.")),
        Column("started_at", "instant", N_("Début : en UTC dans pandas, à l’heure locale dans un fichier.")),
        Column("utc_offset", "int", N_("Avance de l’heure locale sur UTC, en minutes.")),
        Column("date", "date", N_("Jour de la partie, sur place. Recalculé à la lecture.")),
        Column(
            "termination",
            "category?",
            N_("Comment la partie a pris fin ; absent si elle n’est pas terminée."),
            tuple(map(str, Termination)),
        ),
        Column("pack_id", "text", N_("Identifiant du pack de règles.")),
        Column("pack", "text", N_("Titre du pack.")),
        Column("example", "bool", N_("Le pack est un exemple, et non les règles d’une entreprise.")),
        Column("synthetic", "bool", N_("Partie fictive, créée par « reglesdor demo ».")),
        Column("board", "text", N_("Nom du plateau.")),
        Column("squares", "int", N_("Nombre de cases, départ et arrivée compris.")),
        Column("duration", "float", N_("Durée prévue, en secondes.")),
        Column("added_seconds", "float", N_("Temps ajouté par l’animateur.")),
        Column("restored_seconds", "float", N_("Temps rendu après une interruption.")),
        Column("played_seconds", "float", N_("Temps écoulé au chronomètre.")),
        Column("pauses", "int", N_("Nombre de pauses.")),
        Column(
            "pause_during_explanations", "bool", N_("Le chronomètre s’arrêtait pendant les explications.")
        ),
        Column("players", "int?", N_("Nombre de joueurs, s’il est connu pour chaque équipe.")),
        Column("rules_discovered", "int", N_("Nombre de règles découvertes.")),
        Column("booklets", "bool", N_("Les livrets ont été remis.")),
        Column("team_count", "int", N_("Nombre de lignes de la partie dans teams.")),
        Column("answer_count", "int", N_("Nombre de lignes de la partie dans answers.")),
        Column("rule_count", "int", N_("Nombre de lignes de la partie dans rules.")),
        Column("turn_count", "int", N_("Nombre de lignes de la partie dans turns.")),
        Column("closing_count", "int", N_("Nombre de lignes de la partie dans closing.")),
        Column("format_version", "int", N_("Version du format de l’export.")),
    ),
    "teams": Table(
        N_("Une ligne par équipe d’une partie."),
        2,
        _SESSION,
        _SEAT,
        Column("team", "text", N_("Nom de l’équipe.")),
        Column("players", "int?", N_("Nombre de joueurs, s’il est connu.")),
        Column("points", "int", N_("Score : question_points + square_points.")),
        Column("question_points", "int", N_("Points gagnés en répondant.")),
        Column("square_points", "int", N_("Points gagnés ou perdus sur les cases, au hasard du dé.")),
        Column("questions", "int", N_("Cartes auxquelles l’équipe a répondu en jeu.")),
        Column("correct", "int", N_("Bonnes réponses en jeu.")),
        Column("position", "int", N_("Dernière case ; le départ vaut 0.")),
        Column("rank", "int", N_("L’équipe arrivée d’abord, puis aux points ; une égalité donne 1, 1, 3.")),
        Column("winner", "bool", N_("L’équipe a gagné. Jamais dans une partie arrêtée ou non terminée.")),
    ),
    "answers": Table(
        N_("Une ligne par carte jugée en jeu."),
        2,
        _SESSION,
        Column("turn", "int", N_("Numéro du déplacement qui a fait tirer la carte.")),
        _SEAT,
        _RULE,
        _CARD,
        _WORDING,
        Column(
            "attempt", "int", N_("Essai sur cette règle, de 1 à 3. Les essais 2 et 3 suivent une erreur.")
        ),
        Column("correct", "bool", N_("Verdict de l’animateur.")),
        Column("choice", "text?", N_("Choix de l’équipe, si l’animateur l’a cliqué.")),
        Column("overruled", "bool", N_("Le verdict de l’animateur contredit la carte pour ce choix.")),
        Column("seconds", "float", N_("Temps au chronomètre entre le tirage et le verdict.")),
    ),
    "rules": Table(
        N_("Une ligne par règle d’une partie."),
        2,
        _SESSION,
        _RULE,
        Column("title", "text", N_("Titre de la règle.")),
        Column(
            "status",
            "category",
            N_("Découverte, manquée sur toutes ses cartes, encore cherchée à la fin, ou jamais posée."),
            tuple(map(str, RuleStatus)),
        ),
        Column("explained", "bool", N_("Expliquée, en jeu ou au débriefing.")),
        Column("explained_in_play", "bool", N_("Expliquée pendant la partie.")),
    ),
    "turns": Table(
        N_("Une ligne par déplacement, hors lancers d’ouverture."),
        2,
        _SESSION,
        Column("turn", "int", N_("Numéro du déplacement, à partir de 1.")),
        _SEAT,
        Column("die", "int", N_("Valeur du dé.")),
        Column("from_square", "int", N_("Case quittée.")),
        Column("to_square", "int", N_("Case atteinte, après un éventuel rebond.")),
        Column("square", "category", N_("Type de la case atteinte."), tuple(map(str, Square))),
        Column("points", "int", N_("Points de la case, sans ceux de la question.")),
    ),
    "closing": Table(
        N_("Une ligne par équipe et par carte de la manche finale, qui ne change pas le score."),
        3,
        _SESSION,
        _RULE,
        _SEAT,
        _CARD,
        _WORDING,
        Column("correct", "bool", N_("Verdict de l’animateur.")),
        Column("explained", "bool", N_("La règle avait déjà été expliquée quand la carte a été posée.")),
    ),
    "cards": Table(
        N_("Une ligne par texte de carte posé, à joindre sur wording."),
        1,
        _WORDING,
        Column("question", "text", N_("Question.")),
        Column("answer", "text", N_("Réponse attendue.")),
        Column("choice_count", "int", N_("Nombre de choix ; 0 pour une question ouverte.")),
    ),
}

# The column of `sessions` that counts a game's rows in each table: it shows when a file has lost some.
ROW_COUNTS = {
    "teams": "team_count",
    "answers": "answer_count",
    "rules": "rule_count",
    "turns": "turn_count",
    "closing": "closing_count",
}

SYNTHETIC_PREFIX = "demo-"
