"""Checks one student's file. It needs Python 3.10 and nothing else.

`ladders grade` writes the calls to make, their results and the teacher's settings into
assignment.json beside this file. No rule of the game is written here. Start with checker.py.
"""
