def get_action(obs):
    print("looking")
    return {"type": "start"} if obs.get("phase") == "waiting" else 1 / 0
