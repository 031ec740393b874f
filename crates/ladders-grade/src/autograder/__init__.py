"""Checks one student's chutes.py. It needs Python 3.10 and nothing else.

`ladders grade` writes the calls to make, their results and the teacher's settings into
assignment.json beside this file. No rule of the game is written here.
"""
