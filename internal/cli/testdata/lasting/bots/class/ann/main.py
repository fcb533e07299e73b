from pace import TICKS


def get_action(obs):
    return "JUMP_LEFT" if obs["tick"] // TICKS % 2 else "JUMP_RIGHT"
