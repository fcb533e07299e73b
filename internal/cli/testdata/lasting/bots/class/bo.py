print("loaded")


def get_action(obs):
    return "JUMP" if obs["tick"] != 3 else 1 / 0
