"""The string metrics of Znamenskij (2018): R stringdist's ten, mLCS and mNCS, and NCD."""
