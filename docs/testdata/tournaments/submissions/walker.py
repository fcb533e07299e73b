def get_action(obs: dict[str, int]) -> str:
    return "JUMP_LEFT" if obs["tick"] // 60 % 2 else "JUMP_RIGHT"
